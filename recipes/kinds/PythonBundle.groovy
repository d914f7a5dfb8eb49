kind 'PythonBundle', extend: ['Bundle', 'python-packages'],
    defaults: [default_easyblock: 'PythonPackage'],
    overrides: [exts_defaultclass: 'PythonPackage', exts_filter: null]
about 'Python packages, listed as extensions'
