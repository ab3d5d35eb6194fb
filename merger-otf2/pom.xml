<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.prvfuse</groupId>
    <artifactId>prvfuse-parent</artifactId>
    <version>1.1.0</version>
  </parent>
  <artifactId>merger-otf2</artifactId>
  <description>Reads and writes OTF2 archives.</description>

  <dependencies>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-heuristics</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
