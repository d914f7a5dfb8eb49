kind 'PythonBundle', extend: ['Bundle', 'python-packages'],
    defaults: [default_easyblock: 'PythonPackage', source_urls: ['pypi:%(name)s']],
    overrides: [exts_defaultclass: 'PythonPackage', exts_filter: null]
about 'Python packages, listed as extensions'
