# shellcheck shell=bash
# Runs match.sh and selfplay.sh on a Slurm of one node, and requeues the match's first task once it
# has saved a game. In namespaces of its own it reaches no real cluster, and leaves no daemon.
set -euo pipefail
PATH=$PATH:/usr/sbin
ip link set lo up
# Slurm resolves names only for a family of addresses that some interface has beside 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
hostname localhost

wait_until() {
    for _ in $(seq 3000); do
        eval "$1" && return
        sleep 0.1
    done
    echo "waited in vain for: $1" >&2
    tail ./*.log >&2
    return 1
}

export SLURM_CONF=$PWD/slurm.conf
mkdir state spool
cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$PWD/munge.socket,cred_expire=5
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
mungekey --create --keyfile munge.key
munged --foreground --force --key-file munge.key --socket "$PWD/munge.socket" \
    --pid-file munge.pid --seed-file munge.seed 2> munged.log &
wait_until '[[ -S munge.socket ]]'
slurmctld -D &> slurmctld.log &
slurmd -D &> slurmd.log &
wait_until 'sinfo --noheader --format %t | grep -qx idle'

job=$(sbatch --parsable --open-mode append --output match-%a.log match.sh)
sbatch --output selfplay-%a.log selfplay.sh
wait_until '[[ -s s1/games.jsonl ]]'
scontrol requeue "${job}_1"
wait_until '! squeue --noheader | grep -q .'
sinfo --version
scontrol show job | grep -Eo 'ArrayTaskId=\S+|JobState=\S+|Restarts=\S+' | paste - - -
