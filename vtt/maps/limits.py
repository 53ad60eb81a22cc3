SIDE = 500  # squares
WALLS = 20_000  # segments, doors included
SEARCHED = 40_000  # squares, in looking for a way for one move
TOKENS = 500
TOKEN_SIZE = 6
DRAWINGS = 300
STROKE_POINTS = 400
ASPECT = 2  # how many times as wide as tall a picture's squares can be, or as tall as wide
