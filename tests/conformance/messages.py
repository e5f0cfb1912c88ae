"""Reading the real scheduler's FailedScheduling messages."""

import re
from collections import Counter


def eliminations(message):
    """The table of nodes by reason; empty if PreFilter refused the pod."""
    after_count = message.partition(" available: ")[2]
    table = re.split(r"\. (?:no new claims|preemption:)", after_count)[0].removesuffix(".")
    rows = (re.fullmatch(r"(\d+) (.*)", row) for row in re.split(r", (?=\d+ )", table))
    return {row[2]: int(row[1]) for row in rows if row}


# What earlier releases said, and 1.34's words for the same thing.
REWORDED = {
    r"node\(s\) had untolerated taint \{.*\}": "node(s) had untolerated taint(s)",
    r"node\(s\) had volume node affinity conflict": "node(s) didn't match PersistentVolume's node affinity",
    r"node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode": (
        "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
        "already in-use by another pod"
    ),
}


def in_current_words(eliminated):
    table = Counter()
    for reason, count in eliminated.items():
        table[next((new for old, new in REWORDED.items() if re.fullmatch(old, reason)), reason)] += count
    return dict(table)
