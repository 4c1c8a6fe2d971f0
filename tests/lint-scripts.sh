#!/usr/bin/env bash
# Lints the shell scripts, the release workflow, and the files that describe the program to a system.
set -euo pipefail
source "$(dirname "$0")/../packaging/tools.sh"
cd "$root"
need shellcheck appstream desktop-file-utils libplist-utils

shellcheck --external-sources --source-path=SCRIPTDIR --severity=warning .ci/run packaging/*.sh tests/*.sh
actionlint=$(command -v actionlint || echo "$(from_conda actionlint)/bin/actionlint")
"$actionlint" .github/workflows/*.yml
appstreamcli validate --no-net packaging/linux/*.metainfo.xml
desktop-file-validate packaging/linux/*.desktop
plistutil --infile packaging/macos/Info.plist --format xml | grep -q CFBundleExecutable || fail "Info.plist can't be read"
echo "lint-scripts.sh: passed"
