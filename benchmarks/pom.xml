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

  <artifactId>linewise-benchmarks</artifactId>
  <name>Linewise benchmarks</name>
  <description>Times Linewise beside its peers.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <spark.version>${spark.newest.version}</spark.version>
    <scala.binary.version>2.13</scala.binary.version>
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
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-spark</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.binary.version}</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The command line runs as a process. It is named here only to be built first. -->
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-cli</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>classpath</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>@{argLine} ${spark.jvm.options} -Duser.timezone=UTC</argLine>
          <systemPropertyVariables>
            <linewise.home>${project.basedir}/..</linewise.home>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
