kind 'copied-files'
about 'Installing by copying what files_to_copy lists'

def listed = param('files_to_copy', default: [], help: 'Patterns, or ([patterns], folder); a pattern may be (name, new name)')
def links = param('keepsymlinks') == false ? 'all' : 'named'

// Inside a step. With two folders, what is not in the first is taken from the second.
def copyListedFiles(folders) {
    for (entry in listed) {
        if (!(entry instanceof List)) {
            copyOne(entry, prefix / '', folders)
        } else if (entry.size() != 2 || !(entry[0] instanceof List) || entry[1] instanceof List || [] in entry[0]) {
            refuse 'files_to_copy needs a pattern or ([patterns], folder)', at: 'files_to_copy'
        } else {
            def target = under(prefix, entry[1] instanceof String ? entry[1].replaceFirst('/+$', '') : entry[1])
            for (item in entry[0]) {
                def (pattern, newName) = item instanceof List ? item : [item]
                copyOne(pattern, target / (newName ?: ''), folders)
            }
        }
    }
}

def copyOne(written, target, folders) {
    // A folder whose name ends in a slash stands for its content.
    def pattern = written.endsWith('/') ? "${written}*" : written
    def wild = ['*', '?', '['].any { written.contains(it) } || written.endsWith('/')
    def from = { path -> copy(wild ? glob(path) : path, to: target, follow: links) }
    if (folders.size() == 1) {
        from(pattern)
    } else {
        when(exists(under(folders[0], pattern))) { from(under(folders[0], pattern)) } otherwise { from(under(folders[1], pattern)) }
    }
}
