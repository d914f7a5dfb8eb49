recipe 'Python', '3.12'
def base = dep 'base/1.0'
step('install') { copy base.root / 'bin/a', prefix / "bin/${base.version}" }
