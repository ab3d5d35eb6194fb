package io.prvfuse.analysis.internal.formulas;

import io.prvfuse.api.Formula;
import io.prvfuse.api.Formula.Constant;
import io.prvfuse.api.Formula.Operator;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads one formula by recursive descent. An expression library does not fit, because the names of
 * native counters, such as {@code L1D:REPL.ANY}, hold characters that it takes for operators.
 */
final class FormulaParser {
  private static final String NUMBER = "(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?";
  private static final String WORD = "\\w[\\w.:@]*";
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]+\"|" + NUMBER + "(?![\\w.])|" + WORD + "|\\S");

  private final Path file;
  private final int line;
  private final Deque<String> tokens = new ArrayDeque<>();

  private FormulaParser(String text, Path file, int line) {
    this.file = file;
    this.line = line;
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  static Formula parse(String text, Path file, int line) {
    FormulaParser parser = new FormulaParser(text, file, line);
    Formula formula = parser.sum();
    if (!parser.tokens.isEmpty()) {
      throw parser.unexpected(parser.next());
    }
    return formula;
  }

  private Formula sum() {
    Formula sum = product();
    while (nextIs("+") || nextIs("-")) {
      sum = combine(next().equals("+") ? Operator.ADD : Operator.SUBTRACT, sum, product());
    }
    return sum;
  }

  private Formula product() {
    Formula product = factor();
    while (nextIs("*") || nextIs("/")) {
      product =
          combine(next().equals("*") ? Operator.MULTIPLY : Operator.DIVIDE, product, factor());
    }
    return product;
  }

  private Formula factor() {
    String token = next();
    if (token.equals("-") || token.equals("+")) {
      return combine(Operator.MULTIPLY, new Constant(token.equals("-") ? -1 : 1), factor());
    }
    if (token.equals("(")) {
      return sumBefore(")");
    }
    if (token.matches(NUMBER)) {
      return constant(Double.parseDouble(token));
    }
    if (token.matches("\".+\"")) {
      return new Formula.Count(token.substring(1, token.length() - 1));
    }
    if (!token.matches(WORD)) {
      throw unexpected(token);
    }
    return nextIs("(") ? function(token) : named(token);
  }

  private Formula function(String name) {
    Operator operator =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "min" -> Operator.MIN;
          case "max" -> Operator.MAX;
          default -> throw fault("there is no function " + name);
        };
    next();
    return combine(operator, sumBefore(","), sumBefore(")"));
  }

  private Formula named(String name) {
    if (Character.isDigit(name.charAt(0))) {
      throw fault(name + " is no number; if it is a counter, put it in double quotes");
    }
    if (name.equals("seconds")) {
      return new Formula.Seconds();
    }
    return DefinitionReader.isName(name) ? Definition.reference(name) : new Formula.Count(name);
  }

  private Formula sumBefore(String closing) {
    Formula sum = sum();
    String token = next();
    if (!token.equals(closing)) {
      throw unexpected(token);
    }
    return sum;
  }

  private boolean nextIs(String token) {
    return token.equals(tokens.peek());
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw fault("it ends too early");
    }
    return tokens.remove();
  }

  private Formula combine(Operator operator, Formula left, Formula right) {
    return left instanceof Constant a && right instanceof Constant b
        ? constant(operator.apply(a.value(), b.value()))
        : new Formula.Operation(operator, left, right);
  }

  private Formula constant(double value) {
    if (!Double.isFinite(value)) {
      throw fault("a number in it is undefined or too large");
    }
    return new Constant(value);
  }

  private PrvfuseException unexpected(String token) {
    return fault(
        token.equals(",")
            ? "a comma belongs only between the two operands of min or max"
            : token + " is not allowed here");
  }

  private PrvfuseException fault(String cause) {
    return new PrvfuseException(
        file,
        line,
        "cannot read the formula: " + cause + ".",
        "Use numbers with a decimal point, names, + - * / ( ), min(a, b) and max(a, b).");
  }
}
