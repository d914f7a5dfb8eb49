# shellcheck shell=bash
# A bill of materials is read by real syft, and the catalogue is searched in a real browser.
need_conda syft
need_packages chromium libpng-dev
