package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.internal.BlockStore;

/**
 * What the scan noted of one chunk, so that the writer can put records between its lines without
 * parsing them again.
 *
 * @param length the bytes of its lines
 * @param unterminated whether the last line feed is among them but not in the file
 * @param checksum of those bytes, to tell that the file has not changed
 * @param untidy whether it has a line that the writer may have to trim or leave out
 * @param firstRecord where its first state, event or message begins; -1 if it has none
 * @param latestTime the latest time of its states and events; -1 if it has none
 * @param steps for each state or event that is later than all before it in this chunk, how much
 *     later it is and how many bytes further on it begins; the first counts from time -1 and byte 0
 */
public record TextSpan(
    int length,
    boolean unterminated,
    int checksum,
    boolean untidy,
    int firstRecord,
    long latestTime,
    BlockStore.Block steps) {}
