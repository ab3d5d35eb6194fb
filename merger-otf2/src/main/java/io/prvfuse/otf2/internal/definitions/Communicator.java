package io.prvfuse.otf2.internal.definitions;

import it.unimi.dsi.fastutil.HashCommon;

/** An MPI communicator, as one task sees it. */
public final class Communicator {
  private static final int COMM_GROUP = 5;
  private static final int COMM_SELF = 6;

  /** With this flag, events give ranks of the world although the group has fewer members. */
  private static final int GLOBAL_MEMBERS = 1;

  private final Definitions.Group peers;
  private final int ownTask;
  private final int ranks;
  private final long key;

  /** The communicator with a global id. */
  public Communicator(Definitions definitions, int id, int ownTask, int ranks) {
    this.ownTask = ownTask;
    this.ranks = ranks;
    Definitions.Comm comm = definitions.required(definitions.comms, id, "communicator");
    Definitions.Group first = definitions.required(definitions.groups, comm.group(), "group");
    if (comm.otherGroup() == Definitions.UNDEFINED) {
      peers = first;
      key = keyOf(first);
    } else {
      Definitions.Group other =
          definitions.required(definitions.groups, comm.otherGroup(), "group");
      peers = first.type() == COMM_SELF || first.members().contains(ownTask - 1L) ? other : first;
      key = HashCommon.murmurHash3(keyOf(first) + keyOf(other));
    }
  }

  /** A key made from the members, which is the same in every run and on every rank. */
  public long key() {
    return key;
  }

  /** The task behind a rank of this communicator; 0 if there is none, as for MPI_PROC_NULL. */
  public int task(int rank) {
    if (peers.type() == COMM_SELF) {
      return rank == 0 ? ownTask : 0;
    }
    long inWorld = rank;
    if (peers.type() == COMM_GROUP && (peers.flags() & GLOBAL_MEMBERS) == 0) {
      inWorld = rank >= 0 && rank < peers.members().size() ? peers.members().getLong(rank) : -1;
    }
    return inWorld >= 0 && inWorld < ranks ? (int) inWorld + 1 : 0;
  }

  private static long keyOf(Definitions.Group group) {
    return group.members().hashCode() * 2L + 1;
  }
}
