"""tolerate-failures.py MOST [IGNORED...] -- COMMAND...

Runs LLVM's tests, and fails if more than MOST fail whose line holds none of the IGNORED texts.
"""

import re
import subprocess
import sys

end = sys.argv.index("--")
most, ignored, command = int(sys.argv[1]), sys.argv[2:end], sys.argv[end + 1 :]

failures, finished = [], False
with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as tests:
    for raw in tests.stdout:
        sys.stdout.buffer.write(raw)
        line = raw.decode(errors="replace").rstrip()
        finished = finished or bool(re.match(r" +(Passed|Failed) *: +\d", line))
        if line.startswith(("FAIL: ", "TIMEOUT: ")) and not any(text in line for text in ignored):
            failures.append(line)
sys.stdout.flush()

if not finished:
    sys.exit("error: the tests did not run to their end")
if len(failures) > most:
    sys.exit("\n".join(failures + [f"error: {len(failures)} tests failed, and test_suite_max_failed allows {most}"]))
print(f"{len(failures)} tests failed, and test_suite_max_failed allows {most}")
