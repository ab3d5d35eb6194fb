package io.prvfuse.tables.internal.format;

import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the aligned formats: terminal, Markdown and LaTeX. It goes through the rows twice, first
 * to measure the columns and then to print them, so that it never has to keep them.
 */
public final class AlignedWriter {
  private final AlignedLayout layout;
  private final List<ColumnStyle> styles;

  private AlignedWriter(Table table, AlignedLayout layout) {
    this.layout = layout;
    styles = table.columns().stream().map(column -> new ColumnStyle(column, layout)).toList();
  }

  public static void write(Table table, AlignedLayout layout, OutputStream out) throws IOException {
    AlignedWriter aligned = new AlignedWriter(table, layout);
    writeBlocks(table, aligned.new Measurer());
    aligned.styles.forEach(ColumnStyle::settle);
    Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
    text.write(layout.header(aligned.styles));
    writeBlocks(table, aligned.new Printer(text));
    text.write(layout.footer());
    text.flush();
  }

  private static void writeBlocks(Table table, RowSink sink) {
    for (int block = 0; block < table.blocks(); block++) {
      table.writeBlock(block, sink);
    }
  }

  private abstract class Pass implements RowSink {
    private int column;

    abstract void cell(ColumnStyle style, String cell);

    abstract void finiteDecimal(ColumnStyle style, double value);

    @Override
    public void text(String value) {
      cell(styles.get(column++), layout.escape(value));
    }

    @Override
    public void integer(long value) {
      cell(styles.get(column++), Long.toString(value));
    }

    @Override
    public void decimal(double value) {
      if (Double.isFinite(value)) {
        finiteDecimal(styles.get(column++), value);
      } else {
        missing();
      }
    }

    @Override
    public void missing() {
      cell(styles.get(column++), "n/a");
    }

    @Override
    public void endRow() {
      column = 0;
    }
  }

  private final class Measurer extends Pass {
    @Override
    void cell(ColumnStyle style, String cell) {
      style.see(cell);
    }

    @Override
    void finiteDecimal(ColumnStyle style, double value) {
      style.see(value);
    }
  }

  private final class Printer extends Pass {
    private final Writer out;
    private final List<String> row = new ArrayList<>();

    Printer(Writer out) {
      this.out = out;
    }

    @Override
    void cell(ColumnStyle style, String cell) {
      row.add(style.pad(cell));
    }

    @Override
    void finiteDecimal(ColumnStyle style, double value) {
      cell(style, style.spell(value));
    }

    @Override
    public void endRow() {
      super.endRow();
      try {
        out.write(layout.row(row));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      row.clear();
    }
  }
}
