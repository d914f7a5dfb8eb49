kind 'EB_DB', extend: 'ConfigureMake', versions: '18.1', defaults: [start_dir: 'build_unix', configure_cmd_prefix: '../dist/']
about 'Berkeley DB, which is configured and built in build_unix'
