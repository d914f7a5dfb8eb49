kind 'RubyGem'
about 'gem install, of a gem or of one that is built from its gemspec'

def named = param('gem_file', default: '', help: 'The gem among the sources')
def packed = part.sources.find { it.fileName.endsWith('.gem') }
packed?.keepPacked()
// Ruby's own extensions go where it looks by itself.
def apart = part.whole.name != 'Ruby'
def gem = packed ? packed.path : under(sourceDir, named ?: "${name.toLowerCase()}.gem")

if (!packed && !named) step('build') {
    for (stem in [name.toLowerCase(), name].unique()) when(exists("${stem}.gemspec")) { run 'gem', 'build', "${stem}.gemspec", '-o', gem }
}

step('install') {
    if (apart) env GEM_HOME: prefix
    shell param('preinstallopts'), 'gem install --bindir', quote(prefix / 'bin'), '--local', quote(gem), param('installopts')
}

if (apart) module { prependPath 'GEM_PATH', prefix }

if (part.extension) loads name, by: "gem list '^%(ext_name)s\$' -i"
