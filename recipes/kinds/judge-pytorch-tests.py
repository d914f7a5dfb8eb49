"""LOG MOST_FAILURES MOST_UNCOUNTED [REPORTS]: fails unless few enough of PyTorch's tests failed."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

FILE_FAILED = re.compile(r"(\S+) (?:\d+/\d+ )?failed!( Received signal.*| \[Errno .*)?\s*$")
SUMMARIES = [
    (re.compile(r"FAILED \(.*\)\s*$"), r"(?<!expected )(?:failures|errors)=(\d+)"),
    (re.compile(r"=+ .* in \d.* =+\s*$"), r"(\d+) (?:failed|error)"),
    (re.compile(r"AssertionError: \d+ unit test\(s\) failed"), r"(\d+) unit"),
]


def read_log(log: str) -> "tuple[int | None, dict[str, int]]":
    """The suite's exit status, and the count of each failed file, which is 0 if the log has none."""
    counts, last, status = {}, 0, None
    with open(log, errors="replace") as lines:
        for line in lines:
            for summary, numbers in SUMMARIES:
                if summary.match(line):
                    last = sum(map(int, re.findall(numbers, line)))
            failed = FILE_FAILED.match(line)
            if failed:
                # The end of the log names each once more.
                counts[failed[1]] = counts.get(failed[1], 0) + (0 if failed[2] else last)
            if failed or line.startswith(("Running ", "Executing ")):
                last = 0
            if line.startswith("the tests ended with status "):
                status = int(line.split()[-1])
    return status, counts


def read_reports(folder: str) -> "dict[str, int]":
    """The count of each file that has a report. A test that passed in any try has passed."""
    failed, passed, counts = set(), set(), {}
    for report in Path(folder).rglob("*.xml"):
        file, backend = report.parent.name.replace(".", "/"), report.parent.parent.name
        # Some tests run a test that must fail, with python -c.
        if file == "-c":
            continue
        try:
            cases = list(ElementTree.parse(report).iter("testcase"))
        except ElementTree.ParseError:
            continue
        for case in cases:
            counts[file] = 0
            test = (file, "" if backend.startswith("python-") else backend, case.get("classname"), case.get("name"))
            if case.find("failure") is not None or case.find("error") is not None:
                failed.add(test)
            elif case.find("skipped") is None:
                passed.add(test)
    for test in failed - passed:
        counts[test[0]] += 1
    return counts


def main(log: str, most_failures: str, most_uncounted: str, reports: str = "") -> "str | None":
    status, logged = read_log(log)
    reported = read_reports(reports) if reports else {}
    if reports and not reported:
        return f"error: PyTorch's tests left no report in {reports}"
    counts = {**logged, **{file: count for file, count in reported.items() if count}}
    uncounted = sorted(file for file in counts if not counts[file])
    total = sum(counts.values())
    for file in sorted(set(counts) - set(uncounted)):
        print(f"{file}: {counts[file]} failed")
    if len(uncounted) > int(most_uncounted):
        return f"error: these files of PyTorch's tests crashed or did not start: {', '.join(uncounted)}"
    if total > int(most_failures):
        return f"error: {total} of PyTorch's tests failed, and max_failed_tests allows {most_failures}"
    if status != 0 and not logged:
        return f"error: PyTorch's tests ended with status {status}, and named no file that failed"
    print(f"{total} of PyTorch's tests failed, and {most_failures} may")


sys.exit(main(*sys.argv[1:]))
