# shellcheck shell=bash
# The tests start their own munged, slurmctld, slurmd and Gitea, and use no system service.
need_packages munge slurmctld slurmd slurm-client
need_conda gitea
