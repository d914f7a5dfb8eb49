kind 'EB_Lua', extend: 'ConfigureMake', versions: '5.4..5.5', defaults: [runtest: 'test']
about 'Lua, which looks for its modules in its own prefix'

stage {
    replace('configure') { substitute 'src/luaconf.h', '/usr/local/', "${prefix}/" }
    command 'build', last: ['linux', quote("MYCFLAGS=-DLUA_COMPAT_5_1 -DLUA_COMPAT_5_2 ${variable('CFLAGS')}")]
    installArgs "INSTALL_TOP=${prefix}"
}

module { setenv 'LUA_DIR', prefix }

check {
    files 'bin/lua'
    run 'lua', '-e', 'io.write(package.path)', prints: "${prefix}/share/lua"
}
