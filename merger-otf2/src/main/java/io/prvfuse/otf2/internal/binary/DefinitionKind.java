package io.prvfuse.otf2.internal.binary;

/** The numbers of the definition records that prvfuse looks at. */
public final class DefinitionKind {
  /** In a location's own definitions only. */
  public static final int MAPPING_TABLE = 5;

  /** In a location's own definitions only. */
  public static final int CLOCK_OFFSET = 6;

  public static final int CLOCK_PROPERTIES = 5;
  public static final int STRING = 10;
  public static final int SYSTEM_TREE_NODE = 12;
  public static final int LOCATION_GROUP = 13;
  public static final int LOCATION = 14;
  public static final int REGION = 15;
  public static final int GROUP = 18;
  public static final int METRIC_MEMBER = 19;
  public static final int METRIC_CLASS = 20;
  public static final int METRIC_INSTANCE = 21;
  public static final int COMM = 22;
  public static final int SOURCE_CODE_LOCATION = 33;
  public static final int CALLING_CONTEXT = 34;
  public static final int INTER_COMM = 43;

  private DefinitionKind() {}
}
