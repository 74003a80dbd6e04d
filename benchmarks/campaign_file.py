"""What a long campaign costs to import and export, through the real commands. Needs Linux or macOS.

The log is a real campaign's casts, which are its largest events, over and over.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "tests" / "fixtures" / "campaign-1.json"
MB = 1024 * 1024


def write_campaign(path: Path, length: int) -> None:
    file = json.loads(SAMPLE.read_bytes())
    latest = file.pop("events")
    casts = [
        event | {"snapshots": None} for event in latest if event["kind"] == "cast" and "status" not in event
    ]
    events = [*islice(cycle(casts), length - len(latest)), *latest]
    file["campaign"]["seq"] = length
    with path.open("w", encoding="utf-8") as out:
        out.write(json.dumps(file)[:-1] + ', "events": [')
        for seq, event in enumerate(events, 1):
            out.write(
                "," * (seq > 1) + json.dumps(event | {"seq": seq}, ensure_ascii=False, separators=(",", ":"))
            )
        out.write("]}")


def measured(folder: Path, *words: str) -> str:
    command = [sys.executable, "-m", "spellwright", "--data", str(folder / "data"), *words]
    with (folder / "output").open("wb") as output:
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{words[0]} failed.")
    peak = usage.ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    return f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {peak:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        adduser = [sys.executable, "-m", "spellwright", "--data", str(folder / "data"), "adduser", "gm"]
        subprocess.run(
            [*adduser, "--password-stdin"], input=b"a long benchmark", check=True, capture_output=True
        )
        for campaign, length in enumerate((100, 10_000, 100_000), 1):
            write_campaign(folder / "campaign.json", length)
            imported = measured(folder, "import", str(folder / "campaign.json"), "--gm", "gm")
            exported = measured(folder, "export", str(campaign))
            size = (folder / "output").stat().st_size / MB
            print(f"{length:,} events, {size:.1f} MB. Import: {imported}. Export: {exported}.", flush=True)


if __name__ == "__main__":
    main()
