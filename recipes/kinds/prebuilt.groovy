kind 'prebuilt', extend: 'programs'
about 'Software that was compiled elsewhere'

conventions prebuilt: true

def tests = param('runtest')
if (tests && tests != true) step('test', installs: false) { shell tests }

def copyFlags() { param('keepsymlinks') == false ? '-RL' : '-RP' }
