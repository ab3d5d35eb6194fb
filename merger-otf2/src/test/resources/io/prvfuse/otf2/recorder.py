"""Words for the tests' archives, which OTF2's own library writes. A test's script follows this text."""

import sys

import otf2
from otf2.enums import *  # noqa: F403

trace = otf2.writer.Writer(sys.argv[1], timer_resolution=10**9, chunk_size_events=256 * 1024)
define = trace.definitions
node = define.system_tree_node("node7")
mains = []


def counters(*names, mode=MetricMode.ACCUMULATED_START, kind=MetricType.PAPI, value_type=Type.UINT64,
             occurrence=MetricOccurrence.SYNCHRONOUS_STRICT):
    members = [define.metric_member(name, metric_type=kind, metric_mode=mode, value_type=value_type) for name in names]
    return define.metric_class(members, occurrence=occurrence, recorder_kind=RecorderKind.CPU)


def region(name):
    if name.startswith("MPI_"):
        return define.region(name, paradigm=Paradigm.MPI)
    if "barrier" in name:
        return define.region(name, paradigm=Paradigm.OPENMP, region_role=RegionRole.IMPLICIT_BARRIER)
    return define.region(name, paradigm=Paradigm.COMPILER)


class Thread:
    """A location. Unless it is given values, counter k reads 10 ** (k + 1) for each nanosecond."""

    def __init__(self, process, name, metrics, kind=LocationType.CPU_THREAD):
        self.process = process
        self.metrics = metrics
        self.location = define.location(name, type=kind, group=process)
        self.out = trace.event_writer_from_location(self.location)

    def read(self, time, values):
        if self.metrics and values is not False:
            usual = [time * 10 ** (k + 1) for k in range(len(self.metrics.members))]
            self.out.metric(time, self.metrics, values or usual)

    def enter(self, time, name, values=None):
        self.read(time, values)
        self.out.enter(time, region(name))
        return self

    def leave(self, time, name, values=None):
        self.read(time, values)
        self.out.leave(time, region(name))
        return self

    def visit(self, begin, end, name, inside=lambda out: None):
        self.enter(begin, name)
        inside(self.out)
        return self.leave(end, name)

    def worker(self, name, kind=LocationType.CPU_THREAD):
        return Thread(self.process, name, self.metrics, kind)


def rank(metrics=None):
    process = define.location_group(f"MPI Rank {len(mains)}", system_tree_parent=node)
    mains.append(Thread(process, "Master thread", metrics))
    return mains[-1]


def group(*threads):
    """Call it once all ranks exist."""
    everyone = [main.location for main in mains]
    define.group("world", group_type=GroupType.COMM_LOCATIONS, paradigm=Paradigm.MPI, members=everyone)
    ranks = [mains.index(thread) for thread in threads]
    return define.group(str(ranks), group_type=GroupType.COMM_GROUP, paradigm=Paradigm.MPI, members=ranks)


def communicator(*threads):
    members = group(*threads)
    return define.comm(members.name, group=members)


def inter_communicator(first, second):
    """The bindings of OTF2 3.0 give this definition the fields of a plain communicator too, and cannot write it."""
    comm = define.comm("between", group=first)
    write_others = otf2.definition_writer.DefinitionWriter.write_comm

    def write(writer, ref, name, members, parent, flags):
        if ref == comm._ref:
            writer.write_inter_comm(ref, name, members, second._ref, parent, flags)
        else:
            write_others(writer, ref, name, members, parent, flags)

    otf2.definition_writer.DefinitionWriter.write_comm = write
    return comm
