# shellcheck shell=bash
# The tests start their own munged, Slurm daemons, MariaDB and Gitea, and use no system service.
need_packages munge slurmctld slurmd slurm-client slurmdbd mariadb-server-core
need_conda gitea
