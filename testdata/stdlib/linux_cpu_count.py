# process_cpu_count follows the affinity of the moment.
import os

cpus = os.sched_getaffinity(0)
print(os.process_cpu_count() == len(cpus))
os.sched_setaffinity(0, [min(cpus)])
print(os.process_cpu_count())
os.sched_setaffinity(0, cpus)
