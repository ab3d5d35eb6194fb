package io.prvfuse.cli.internal.option;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 5}, {@code 0.5} or {@code 5%}. */
public final class PercentConverter implements ITypeConverter<Double> {
  private static final Pattern NUMBER = Pattern.compile("(\\d*\\.?\\d+) *%?");

  @Override
  public Double convert(String text) {
    Matcher number = NUMBER.matcher(text.strip());
    if (!number.matches() || Double.parseDouble(number.group(1)) >= 100) {
      throw new TypeConversionException(
          "'" + text + "' is not a percentage from 0 to under 100, such as 5 or 0.5");
    }
    return Double.valueOf(number.group(1));
  }
}
