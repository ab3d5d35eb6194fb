<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.prvfuse</groupId>
    <artifactId>prvfuse-parent</artifactId>
    <version>1.1.0</version>
  </parent>
  <artifactId>merger-heuristics</artifactId>
  <description>Finds the same burst in every run, and fuses the counters.</description>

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
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-paraver</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
