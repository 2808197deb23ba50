"""What a sweep or a diagnosis wrote, as data frames and plots."""

from __future__ import annotations

import base64
import html
import io
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ._native import Reply, measurements

if TYPE_CHECKING:
    import pandas as pd

TEXT_COLUMNS = {
    *("set", "variant", "against", "status", "moves", "domain", "size", "instance", "note"),
    *("metric", "counter", "source", "tree", "quantity", "feature"),
    *("rules", "steps", "histogram", "picture", "goal"),
    *("factor", "level", "count", "with", "series", "mark", "point"),
}
# These may pass 64 bits.
LARGE_COLUMNS = {"optimal_solutions", "solutions", "shortest_count", "tree_nodes"}
# A notebook shows the first plots of these kinds, in this order.
LEADING_PLOTS = ("effects", "difference", "quality-by-expanded", "-by-", "cactus", "scatter")
MOST_PLOTS_SHOWN = 4
FROG_FILES = ("frogs.csv", "frog_paths.csv")


def unescaped(text: str) -> str:
    """Without the quote that keeps a spreadsheet from taking text for a formula."""
    return text[1:] if text[:1] == "'" and text[1:2] in set("=+-@\t\r") else text


def frame_of(files: Sequence[bytes]) -> pd.DataFrame:
    # Imported here, since that takes longer than a small sweep.
    import pandas as pd

    def read(content: bytes) -> pd.DataFrame:
        types = dict.fromkeys(TEXT_COLUMNS | LARGE_COLUMNS, "string")
        return pd.read_csv(
            io.BytesIO(content),
            dtype=types,
            dtype_backend="numpy_nullable",
            keep_default_na=False,
            na_values=[""],
        )

    frame = pd.concat([read(content) for content in files], ignore_index=True) if files else pd.DataFrame()
    for column in TEXT_COLUMNS.intersection(frame.columns):
        frame[column] = frame[column].map(unescaped, na_action="ignore").astype("string")
    for column in LARGE_COLUMNS.intersection(frame.columns):
        counts = [None if pd.isna(text) else int(text) for text in frame[column]]
        fits = all(count is None or count < 2**63 for count in counts)
        frame[column] = pd.Series(counts, dtype="Int64" if fits else object)
    return frame


def with_counters(runs: pd.DataFrame, counters: pd.DataFrame) -> pd.DataFrame:
    """A counter that has the name of a column gets `_counter` after it."""
    if counters.empty:
        return runs
    run = ["set", "board", "variant"]
    wide = counters.pivot(index=run, columns="counter", values="value").rename_axis(columns=None)
    return runs.merge(wide.reset_index(), how="left", on=run, suffixes=("", "_counter"))


def current(folder: Path, below: str, pattern: str) -> dict[str, Path]:
    """The files of the last report, by their usual names. It has kept any that the user has changed."""
    hashes = folder / "report.sha256"
    lines = hashes.read_text("utf-8").splitlines() if hashes.exists() else []
    paths = sorted(folder / line.partition("  ")[2] for line in lines)
    wanted = (path for path in paths if path.parent == folder / below and path.match(pattern))
    return {path.stem.replace(".new", ""): path for path in wanted}


class Findings:
    """It holds the files as they were, so a later sweep into the same folder does not change it."""

    def __init__(
        self, text: str, reply: Reply | None = None, sources: Sequence[Path] = (), is_kept: bool = True
    ) -> None:
        def written(pattern: str, folder: str = "plots") -> Iterable[tuple[str, Path]]:
            return current(reply.folder, folder, pattern).items() if reply else ()

        self.folder = reply.folder if reply and is_kept else None
        """Where the page, the plots and the CSV files are."""
        self.verdict = "\n".join(reply.verdict if reply else ())
        """The warnings, the headline and the table of rivals."""
        self.plots = {name: path.read_text("utf-8") for name, path in written("*.svg")}
        """Each plot as SVG, by its name."""
        self._text = text
        self._is_joined = len(sources) > 1
        tables = dict(written("*.csv", folder="."))
        tables |= {f"plots/{name}": path for name, path in written("*.csv")}
        self._files = {name: [path.read_bytes()] for name, path in tables.items()}
        for source in sources:
            frogs = [
                (path.name, path.read_bytes()) for name in FROG_FILES if (path := source / name).exists()
            ]
            for name, content in [*measurements(source), *frogs]:
                self._files.setdefault(name.removesuffix(".csv"), []).append(content)

    def table(self, name: str) -> pd.DataFrame:
        """Any of its CSV files, such as `growth` or `plots/effects`. It is empty if there is no such file."""
        return frame_of(self._files.get(name, []))

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        names = dict.fromkeys(name for kind in LEADING_PLOTS for name in self.plots if kind in name)
        parts = [f"<pre>{html.escape(self._text)}</pre>"]
        for name in list(names)[:MOST_PLOTS_SHOWN]:
            data = base64.b64encode(self.plots[name].encode()).decode()
            parts.append(f'<img alt="{html.escape(name)}" src="data:image/svg+xml;base64,{data}">')
        return "\n".join(parts)


class Results(Findings):
    """The rows and the report of one sweep or of several."""

    def _reported(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Without the sets and variants that the report leaves out. Joined folders may rename both."""
        names = ["set", "variant"]
        if self._is_joined or frame.empty:
            return frame
        is_shown = frame.set_index(names).index.isin(self.summary.set_index(names).index)
        return frame[is_shown].reset_index(drop=True)

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each instance and variant, with a column for each counter of the algorithms."""
        import pandas as pd

        folders = zip(self._files.get("runs", []), self._files.get("counters", []), strict=True)
        frames = [with_counters(frame_of([runs]), frame_of([counters])) for runs, counters in folders]
        return self._reported(pd.concat(frames, ignore_index=True) if frames else pd.DataFrame())

    @cached_property
    def iterations(self) -> pd.DataFrame:
        """A row for each bound of each run."""
        return self._reported(self.table("iterations"))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each set and variant."""
        return self.table("summary")

    @cached_property
    def comparison(self) -> pd.DataFrame:
        """A row for each set and pair of variants."""
        return self.table("comparison")

    @cached_property
    def effects(self) -> pd.DataFrame:
        """A row for each set, count and level of an option or a parameter."""
        return self.table("effects")


class Diagnosis(Findings):
    """Heuristics against the true distances of sampled positions."""

    @cached_property
    def positions(self) -> pd.DataFrame:
        """A row for each position and heuristic."""
        return self.table("positions")

    @cached_property
    def accuracy(self) -> pd.DataFrame:
        """A row for each set and heuristic."""
        return self.table("accuracy")

    @cached_property
    def dominance(self) -> pd.DataFrame:
        """A row for each set and pair of heuristics."""
        return self.table("dominance")
