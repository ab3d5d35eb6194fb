package io.prvfuse.report.internal.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the calls that lanes point to. The first has no name, and stands for any that is cut. */
final class CallTable {
  private static final int MOST_CALLS = 1000;

  private final List<CallLabel> calls = new ArrayList<>();
  private final Map<CallLabel, Integer> numbers = new HashMap<>();
  private final int firstNumber;

  private CallTable(int firstNumber) {
    this.firstNumber = firstNumber;
    number(new CallLabel("", ""));
  }

  static CallTable ofPage() {
    return new CallTable(0);
  }

  /** Its numbers are as long as the page's can be, so a lane does not grow when it gets those. */
  static CallTable ofDraft() {
    return new CallTable(MOST_CALLS / 10);
  }

  int number(CallLabel call) {
    if (calls.size() < MOST_CALLS && numbers.putIfAbsent(call, calls.size()) == null) {
      calls.add(call);
    }
    return firstNumber + numbers.getOrDefault(call, 0);
  }

  CallLabel call(int number) {
    return calls.get(number - firstNumber);
  }

  List<CallLabel> calls() {
    return calls;
  }
}
