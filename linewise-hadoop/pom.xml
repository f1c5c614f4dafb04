<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.linewise</groupId>
    <artifactId>linewise-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>linewise-hadoop</artifactId>
  <name>Linewise for Hadoop</name>
  <description>Splittable InputFormats with exact line numbers.</description>

  <properties>
    <hadoop.version>${hadoop.oldest.version}</hadoop.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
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
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.linewise.hadoop</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <!-- Hadoop's own bzip2 boundary files. Their jar also has a core-site.xml, so it stays off the class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>boundary-files</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.hadoop</groupId>
                  <artifactId>hadoop-mapreduce-client-core</artifactId>
                  <version>${hadoop.newest.version}</version>
                  <classifier>tests</classifier>
                </artifactItem>
              </artifactItems>
              <includes>*.bz2</includes>
              <outputDirectory>${project.build.directory}/boundary-files</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The oldest Hadoop does not start on Java 23 and later. -->
    <profile>
      <id>newest-hadoop</id>
      <activation>
        <jdk>[23,)</jdk>
      </activation>
      <properties>
        <hadoop.version>${hadoop.newest.version}</hadoop.version>
      </properties>
    </profile>
  </profiles>
</project>
