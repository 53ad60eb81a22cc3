"""A checker that follows docs/fair-dice.md, and imports nothing from Bearpit."""

import hashlib
import hmac


def encode(*fields):
    message = b""
    for field in fields:
        if field is True or field is False:
            field = str(field).lower()
        text = b"" if field is None else str(field).encode("utf-8")
        message += str(len(text)).encode() + b":" + text + b","
    return message


def sha(*fields):
    return hashlib.sha256(encode(*fields)).hexdigest()


def draw(record, number, attempt):
    first, second = (fighter["randomness"] for fighter in record["fighters"])
    message = encode("bearpit-1 die", first, second, number, attempt)
    return hmac.new(bytes.fromhex(record["seed"]), message, hashlib.sha256).digest()


def die(record, number, attempt=0):
    byte = draw(record, number, attempt)[0]
    return byte % 6 + 1 if byte < 252 else die(record, number, attempt + 1)


def sealed(record):
    """The same record with every seal made afresh, as a careful forger would."""
    a, b = record["fighters"]
    opening = sha(
        "bearpit-1 opening", record["commitment"], a["name"], a["randomness"], b["name"], b["randomness"]
    )
    seal, rolls = opening, []
    for number, roll in enumerate(record["rolls"], 1):
        seal = sha("bearpit-1 roll", seal, number, roll["side"], roll["move"], roll["face"], roll["line"])
        rolls.append(roll | {"number": number, "seal": seal})
    outcome = record["outcome"] | {"number": len(rolls) + 1}
    outcome["seal"] = sha("bearpit-1 outcome", seal, outcome["number"], outcome["ending"], outcome["winner"])
    return record | {"seal": opening, "rolls": rolls, "outcome": outcome}


def first_failure(record):
    """The number of the first entry that fails, or None."""
    keys = ("bot", "species", "speed", "size", "weapon", "sharpness")
    inputs = [fighter[key] for fighter in record["fighters"] for key in keys]
    if record["version"] == 2:
        inputs.append("bruises")
    commitment = sha(
        "bearpit-1 commitment", record["seed"], record["duel"], record["parry_or_dodge"], *inputs
    )
    right = sealed(record)
    if commitment != record["commitment"] or right["seal"] != record["seal"]:
        return 0
    if any(fighter["bot"] and fighter["randomness"] for fighter in record["fighters"]):
        return 0
    for number, (roll, resealed) in enumerate(zip(record["rolls"], right["rolls"], strict=True), 1):
        if roll != resealed or roll["face"] != die(record, number):
            return number
    return None if record["outcome"] == right["outcome"] else len(record["rolls"]) + 1
