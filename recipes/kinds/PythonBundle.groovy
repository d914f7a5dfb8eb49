kind 'PythonBundle', extend: ['Bundle', 'python-packages'],
    defaults: [default_easyblock: 'PythonPackage'],
    overrides: [exts_defaultclass: 'PythonPackage', exts_filter: null]
about 'Python packages, listed as extensions'

if (param('dummy_package', default: false, help: 'Install nothing but a record of each, for pip to find')) {
    overrides exts_default_options: [nosource: true] + (param('exts_default_options', raw: true) ?: [:])
}
