<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own that uses the jars from `mvn install`. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>merge-traces</artifactId>
  <version>1</version>

  <properties>
    <prvfuse.version>1.1.0</prvfuse.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.mainClass>example.MergeTraces</exec.mainClass>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-paraver</artifactId>
      <version>${prvfuse.version}</version>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-heuristics</artifactId>
      <version>${prvfuse.version}</version>
    </dependency>
    <dependency>
      <groupId>io.prvfuse</groupId>
      <artifactId>merger-tables</artifactId>
      <version>${prvfuse.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
      </plugin>
    </plugins>
  </build>
</project>
