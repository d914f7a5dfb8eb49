kind 'PythonPackage', extend: 'python-packages'
about 'pip install, or setup.py'

if (param('dummy_package', default: false, help: 'Install nothing but a record, for pip to find')) {
    def folder = prefix / fill('lib/python%(pyshortver)s/site-packages') / "${name.replace('-', '_')}-${version}.dist-info"
    step('install') { write folder / 'METADATA', "Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n" }
} else {
    takePythonSources()
    pip { buildByPip() }
}
