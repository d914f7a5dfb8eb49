kind 'EB_Mesa', extend: 'MesonNinja', versions: '22..<27'
about 'Mesa, which renders on the CPU unless configopts names other drivers'

stage {
    define 'gallium-drivers': version >= '25' ? 'llvmpipe' : 'swrast'
    // X servers need these headers, which Mesa installs only with some drivers.
    after('install') {
        unless(exists(prefix / 'include/GL/internal')) { copy sourceDir / 'include/GL/internal', into: prefix / 'include/GL' }
    }
}

module { appendPath '__EGL_VENDOR_LIBRARY_DIRS', prefix / 'share/glvnd/egl_vendor.d' }

check {
    files 'include/EGL/eglmesaext.h', version >= '22.3' ? 'include/EGL/eglext_angle.h' : 'include/EGL/eglextchromium.h'
    files 'include/GL/internal/dri_interface.h'
    dirs 'include/GL/internal'
    if (version < '25.1') files 'include/GL/osmesa.h', 'lib/libOSMesa.so'
}
