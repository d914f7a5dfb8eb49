kind 'EB_Ruby', extend: 'ConfigureMake', versions: '3..<5', defaults: [exts_defaultclass: 'RubyGem']
about 'Ruby, with gems as its extensions'

stage { enable 'shared', 'install-doc': false }

check {
    def series = "${version.tokenize('.').take(2).join('.')}.0"
    files(['erb', 'gem', 'irb', 'rake', 'rdoc', 'ri', 'ruby'].collect { "bin/${it}" }, 'lib/libruby.so')
    dirs "include/ruby-${series}", 'lib/pkgconfig', "lib/ruby/${series}", 'lib/ruby/gems'
}
