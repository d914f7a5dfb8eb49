kind 'EB_SAMtools', extend: 'ConfigureMake', versions: ['0.1.19..<1', '1.10..<2']
about 'SAMtools, with its scripts, its headers and the HTSlib that it brings'

// Before 1.0 it had no configure script and no way to install, and held BCFtools.
def old = version < '1'
def programs = ['samtools'] + '''ace2sam blast2sam.pl bowtie2sam.pl export2sam.pl interpolate_sam.pl maq2sam-long maq2sam-short md5fa
    md5sum-lite novo2sam.pl psl2sam.pl r2plot.lua sam2vcf.pl samtools.pl soap2sam.pl vcfutils.lua wgsim wgsim_eval.pl
    zoom2sam.pl'''.tokenize().collect { "misc/${it}" }
programs += old ? ['bcftools/bcftools', 'bcftools/vcfutils.pl', 'misc/bamcheck', 'misc/plot-bamcheck', 'misc/varfilter.py'] :
    ['misc/plot-bamstats', 'misc/seq_cache_populate.pl']
def hasLibrary = version < '1.14'
def headers = ['bam', 'bam2bcf', 'sample'] + (hasLibrary ? ['bam_endian', 'sam'] : [])
if (old) headers += 'bgzf errmod faidx kaln khash klist knetfile kprobaln kseq ksort kstring razf sam_header'.tokenize()

stage {
    command 'build', last: ['CC', 'CXX', 'CFLAGS', 'CXXFLAGS'].collect { quote("${it}=${variable(it)}") }
    if (old) for (name in ['configure', 'install']) replace(name) { }
    after('install') {
        copy programs, into: prefix / 'bin'
        chmod 'a+rx', prefix / 'bin/*'
        copy headers.collect { "${it}.h" }, into: prefix / 'include/bam'
        if (hasLibrary) copy 'libbam.a', into: prefix / 'lib'
        if (!old) when(exists('htslib-*/libhts.a')) {
            copy 'htslib-*/libhts.a', into: prefix / 'lib'
            copy 'htslib-*/htslib', into: prefix / 'include'
        }
    }
}

check {
    files programs.collect { "bin/${it.tokenize('/')[-1]}" }, headers.collect { "include/bam/${it}.h" }
    if (hasLibrary) files 'lib/libbam.a'
}
