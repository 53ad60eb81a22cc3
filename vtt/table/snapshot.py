"""A table at one version: all that its pages are drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.maps.snapshot import BoardSnapshot, snapshot_of
from vtt.table.auto_gm.state import Memory
from vtt.table.plot import Plot, load_plot
from vtt.table.state import LastStep, TableState
from vtt.table.table import Table
from vtt.table.talk.voices import Speaker, load_speakers
from vtt.table.undo.steps import latest_step


@dataclass(frozen=True)
class TableSnapshot:
    state: TableState
    last_step: LastStep | None
    board: BoardSnapshot | None
    plot: Plot
    speakers: Mapping[str, Speaker]  # by viewer id
    auto_gm: Memory | None  # if the referee is the GM


def load_snapshot(table: Table) -> TableSnapshot:
    state, step, board = table.state, latest_step(table.campaign), table.board()
    return TableSnapshot(
        state,
        LastStep(step.key, step.title, step.entry_count) if step else None,
        snapshot_of(board) if board else None,
        load_plot(table.campaign, state),
        load_speakers(table.room),
        Memory.of(table.campaign.auto_gm.state) if state.setup.refereed else None,
    )
