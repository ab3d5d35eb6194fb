<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.prvfuse</groupId>
    <artifactId>prvfuse-parent</artifactId>
    <version>1.1.0</version>
  </parent>
  <artifactId>merger-testkit</artifactId>
  <description>Writes small traces for the tests. Not shipped.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.14.5</version>
    </dependency>
  </dependencies>
</project>
