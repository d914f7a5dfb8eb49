amend('easy', versions: '1..') { stage { args '--with-a' } }
amend('*', except: 'a') { module { message 'A'; setenv 'A', "${name}" } }
options 'bundle', maxparallel: 2
useSystem 'a'
swap 'b/1', with: 'b/2'
drop 'c', from: 'bundle'
forbid 'd', because: 'e'
restrict 'e', group: 'e'
acceptLicense '*'
