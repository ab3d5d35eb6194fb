<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.prvfuse</groupId>
    <artifactId>prvfuse-parent</artifactId>
    <version>1.1.0</version>
  </parent>
  <artifactId>merger-report</artifactId>
  <description>The verdict on a merge, its JSON summary and its HTML report.</description>

  <dependencies>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-heuristics</artifactId>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- Draws the report. Its one bundled file holds all of D3's modules. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>d3</artifactId>
      <version>7.9.0</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-paraver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
