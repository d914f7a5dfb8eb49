kind 'JAR', extend: 'Binary'
about 'Copying Java archives'
