package io.prvfuse.analysis.internal.formulas;

import com.ezylang.evalex.Expression;
import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.ParseException;
import io.prvfuse.api.Formula;
import io.prvfuse.api.Formula.Constant;
import io.prvfuse.api.Formula.Operation;
import io.prvfuse.api.Formula.Operator;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one formula. EvalEx parses it but never evaluates it: only arithmetic is taken from its
 * tree, so a formula can do nothing else, and can also become a Paraver view.
 */
final class FormulaParser {
  private static final ExpressionConfiguration SYNTAX =
      ExpressionConfiguration.builder()
          .implicitMultiplicationAllowed(false)
          .arraysAllowed(false)
          .structuresAllowed(false)
          .build();
  // Native counters hold characters that EvalEx takes for operators, so names are swapped first.
  private static final Pattern WORD =
      Pattern.compile(
          "\"(?<quoted>[^\"]+)\""
              + "|(?<number>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)(?![\\w.])"
              + "|(?<name>\\w[\\w.:@]*+)(?<call>\\s*\\()?");
  private static final String ADVICE =
      "Use numbers with a decimal point, names, + - * / ( ), min(a, b) and max(a, b).";

  private final Path file;
  private final int line;
  private final Map<String, Formula> operands = new HashMap<>();

  private FormulaParser(Path file, int line) {
    this.file = file;
    this.line = line;
  }

  static Formula parse(String text, Path file, int line) {
    FormulaParser parser = new FormulaParser(file, line);
    String plain = WORD.matcher(text).replaceAll(word -> parser.standIn(text, word.start()));
    parser.refuseStrayCommas(plain);
    try {
      return parser.convert(new Expression(plain, SYNTAX).getAbstractSyntaxTree());
    } catch (ParseException e) {
      throw parser.fault(String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT));
    }
  }

  private String standIn(String text, int start) {
    Matcher word = WORD.matcher(text).region(start, text.length());
    word.lookingAt();
    if (word.group("call") != null) {
      String function = word.group("name").toLowerCase(Locale.ROOT);
      if (!function.equals("min") && !function.equals("max")) {
        throw fault("there is no function " + word.group("name"));
      }
      return function + "(";
    }
    String standIn = "v" + operands.size();
    operands.put(standIn, operand(word));
    return " " + standIn + " ";
  }

  private Formula operand(Matcher word) {
    if (word.group("number") != null) {
      return constant(Double.parseDouble(word.group("number")));
    }
    if (word.group("quoted") != null) {
      return new Formula.Count(word.group("quoted"));
    }
    String name = word.group("name");
    if (Character.isDigit(name.charAt(0))) {
      throw fault(name + " is no number; if it is a counter, put it in double quotes");
    }
    if (name.equals("seconds")) {
      return new Formula.Seconds();
    }
    return DefinitionReader.isName(name) ? Definition.reference(name) : new Formula.Count(name);
  }

  // A decimal comma must never pass for anything else.
  private void refuseStrayCommas(String plain) {
    long commas = plain.chars().filter(c -> c == ',').count();
    if (commas != Pattern.compile("(min|max)\\(").matcher(plain).results().count()) {
      throw fault("a comma belongs only between the two operands of min or max");
    }
  }

  private Formula convert(ASTNode node) {
    String token = node.getToken().getValue();
    List<Formula> parts = node.getParameters().stream().map(this::convert).toList();
    Formula operand = operands.get(token);
    if (operand != null) {
      return operand;
    }
    if (parts.size() == 1 && (token.equals("-") || token.equals("+"))) {
      return combine(Operator.MULTIPLY, new Constant(token.equals("-") ? -1 : 1), parts.get(0));
    }
    if (parts.size() != 2) {
      throw fault(token + " is not allowed here");
    }
    Formula left = parts.get(0);
    Formula right = parts.get(1);
    return switch (token) {
      case "+" -> combine(Operator.ADD, left, right);
      case "-" -> combine(Operator.SUBTRACT, left, right);
      case "*" -> combine(Operator.MULTIPLY, left, right);
      case "/" -> combine(Operator.DIVIDE, left, right);
      case "min" -> combine(Operator.MIN, left, right);
      case "max" -> combine(Operator.MAX, left, right);
      default -> throw fault(token + " is not allowed here");
    };
  }

  private Formula combine(Operator operator, Formula left, Formula right) {
    return left instanceof Constant a && right instanceof Constant b
        ? constant(operator.apply(a.value(), b.value()))
        : new Operation(operator, left, right);
  }

  private Formula constant(double value) {
    if (!Double.isFinite(value)) {
      throw fault("a number in it is undefined or too large");
    }
    return new Constant(value);
  }

  private PrvfuseException fault(String cause) {
    return new PrvfuseException(file, line, "cannot read the formula: " + cause + ".", ADVICE);
  }
}
