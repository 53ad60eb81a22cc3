"""Fills a room's log with chat lines, in a process that has the server's settings."""

import sys

import django

if __name__ == "__main__":
    django.setup()
    from vtt.rooms.writes import writing

    with writing(sys.argv[1]) as write:
        for _ in range(int(sys.argv[2]) - write.room.all_entries):
            write.log("chat.said", name="Player 0", text="I hit the bear with the other bear.")
