package io.prvfuse.tables.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CellEscapesTest {
  @Test
  void markupIsEscaped() {
    assertThat(CellEscapes.markdown("a|b <i> _x_ *y* [z](http://u) A_B"))
        .isEqualTo("a\\|b \\<i\\> \\_x\\_ \\*y\\* \\[z\\](http\\://u) A_B");
    assertThat(CellEscapes.latex("\\input{x} <30% $a&b#"))
        .isEqualTo("\\textbackslash{}input\\{x\\} \\textless{}30\\% \\$a\\&b\\#");
  }
}
