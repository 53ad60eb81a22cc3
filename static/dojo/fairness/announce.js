// Tells the server that scripts run here, so that a duel's dice wait for this browser's randomness.
const A_YEAR = 365 * 24 * 60 * 60;
document.cookie = `bearpit_stirs=1; path=/dojo/; max-age=${A_YEAR}; samesite=lax`;
