kind 'EB_Rserve', extend: 'RPackage', versions: '1.8..<2'
about "R's Rserve, which needs the threads library"

replace('install') { installRPackage('''--configure-vars="LIBS='$LIBS -lpthread'"''') }
