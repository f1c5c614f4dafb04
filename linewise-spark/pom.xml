<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.linewise</groupId>
    <artifactId>linewise-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>linewise-spark</artifactId>
  <name>Linewise for Spark</name>
  <description>A Spark data source with exact line numbers.</description>

  <properties>
    <hadoop.version>${hadoop.oldest.version}</hadoop.version>
    <argLine>${spark.jvm.options}</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-hadoop</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.binary.version}</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Spark 4, which is also the only one that starts on Java 23 and later. -->
    <profile>
      <id>newest-spark</id>
      <activation>
        <jdk>[23,)</jdk>
      </activation>
      <properties>
        <spark.version>${spark.newest.version}</spark.version>
        <scala.binary.version>2.13</scala.binary.version>
        <hadoop.version>${hadoop.newest.version}</hadoop.version>
      </properties>
    </profile>
  </profiles>
</project>
