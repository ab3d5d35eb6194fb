package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import java.util.Locale;

/**
 * The width and the decimal places of an aligned column, taken from a first pass over its cells.
 */
final class ColumnStyle {
  private static final double LARGEST_FIXED = 1e15;

  private final String heading;
  private final boolean numeric;
  private int width;
  private double smallest = Double.POSITIVE_INFINITY;
  private double largest;
  private double largestFixed;
  private boolean negative;
  private boolean fractional;
  private boolean hasDecimals;
  private int places;

  ColumnStyle(Column column, AlignedLayout layout) {
    heading = layout.escape(column.name());
    numeric = column.type() != Column.Type.TEXT;
    see(heading);
  }

  void see(String cell) {
    width = Math.max(width, length(cell));
  }

  void see(double value) {
    double size = Math.abs(value);
    negative |= value < 0;
    fractional |= value != Math.rint(value);
    largest = Math.max(largest, size);
    if (size < LARGEST_FIXED) {
      largestFixed = Math.max(largestFixed, size);
    }
    if (size > 0) {
      smallest = Math.min(smallest, size);
    }
    hasDecimals = true;
  }

  /** Ends the first pass. All cells get the same number of places, so their points line up. */
  void settle() {
    if (largest <= 1) {
      places = 4;
    } else if (largest < 10) {
      places = 3;
    } else {
      places = largest >= 1000 && (smallest >= 100 || !fractional) ? 0 : 2;
    }
    if (hasDecimals) {
      for (double extreme : new double[] {Math.min(smallest, largest), largestFixed, largest}) {
        see(spell(negative ? -extreme : extreme));
      }
    }
  }

  /** Formats a value. One that would round to zero is written with an exponent instead. */
  String spell(double value) {
    double size = Math.abs(value);
    if (size >= LARGEST_FIXED || (size > 0 && size < Math.pow(10, -places))) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    return String.format(Locale.ROOT, "%." + places + "f", size == 0 ? 0 : value);
  }

  String pad(String cell) {
    String blanks = " ".repeat(Math.max(0, width - length(cell)));
    return numeric ? blanks + cell : cell + blanks;
  }

  String heading() {
    return pad(heading);
  }

  int width() {
    return width;
  }

  boolean isNumeric() {
    return numeric;
  }

  private static int length(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
