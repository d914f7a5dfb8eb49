kind 'CmdCp', extend: 'MakeCp'
about 'One command for each source, then copying files'

def rules = param('cmds_map', raw: true, default: [['.*', '$CC $CFLAGS %(source)s -o %(target)s']],
    help: "Pairs of a pattern for a source's name and its command")
if (rules.any { !(it instanceof List) || it.size() != 2 }) refuse 'cmds_map needs (pattern, command)', at: 'cmds_map'

replace('build') {
    for (source in part.sources) {
        def rule = rules.find { source.fileName =~ "^(?:${fill(it[0])})" }
        if (rule) {
            // EasyBuild formats the command twice, so files double their percent signs.
            def line = rule[1].replaceAll('%%(?=\\((source|target)\\)s)', '%').replaceAll('%%(?!%*\\()', '%')
            shell fill(line, source: source.file, target: source.fileName.replaceFirst('(?<=.)\\.[^.]*$', ''))
        } else {
            cannotBuild "no pattern of cmds_map matches ${source.fileName}", at: 'cmds_map'
        }
    }
}
