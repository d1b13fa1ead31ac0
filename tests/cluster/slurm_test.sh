#!/bin/bash
# usage: slurm_test.sh TESSERA
# docs/examples/slurm.sh gives the files of one process, also after a worker is killed. It needs root and Debian's
# slurm-wlm, so CTest does not run it. It starts a cluster of one node, in a network namespace that has only loopback.
set -euo pipefail
if [[ $# == 1 ]]; then exec unshare --net "$0" "$(readlink -f "$1")" inside; fi
PATH=$(dirname "$1"):$PATH
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/cluster/jobs.sh
source "$here/jobs.sh"

ip link set lo up
ip address add 127.0.0.2/8 dev lo  # Without a second address, the C library finds no IPv4 for Slurm.
export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES
END
slurmctld -D &>slurmctld.log &
slurmd -D -N node &>slurmd.log &
trap 'kill $(jobs -p); wait; rm -rf "$scratch"' EXIT
wait_for bash -c 'sinfo | grep idle'

spread() {
    sbatch --wait --array=0-2 "$here/../../docs/examples/slurm.sh" "$@"
}

kill_worker() {
    scancel --full --signal=KILL "$(squeue --noheader --format=%F | sort -u)_1"
}

check_jobs 600
echo "Slurm gave the files of one process"
