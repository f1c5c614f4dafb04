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

  <artifactId>linewise-spark</artifactId>
  <name>Linewise for Spark</name>
  <description>A Spark data source with exact line numbers.</description>

  <properties>
    <hadoop.version>${hadoop.oldest.version}</hadoop.version>
    <!-- The tests are many short queries, for which the optimising compiler only costs time. -->
    <argLine>${spark.jvm.options} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g</argLine>
    <bundle.jar>${project.build.directory}/${project.build.finalName}-bundle.jar</bundle.jar>
    <!-- The Hadoop that each Spark brings, which the tests' HDFS must match. -->
    <spark.oldest.hadoop>3.3.4</spark.oldest.hadoop>
    <spark.newest.hadoop>3.5.0</spark.newest.hadoop>
    <spark.oldest.skip>${bundle.skip}</spark.oldest.skip>
    <spark.newest.skip>${bundle.skip}</spark.newest.skip>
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
    <!-- Only to compile the tests, whose class path leaves out what is provided. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${spark.oldest.hadoop}</version>
      <scope>provided</scope>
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
      <!-- The one bundle, compiled against the oldest Spark, is tested on that and on the newest. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${bundle.jar}</classesDirectory>
          <classpathDependencyScopeExclude>compile+runtime</classpathDependencyScopeExclude>
          <systemPropertyVariables>
            <linewise.bundle>${bundle.jar}</linewise.bundle>
            <linewise.home>${project.basedir}/..</linewise.home>
          </systemPropertyVariables>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <skip>${spark.oldest.skip}</skip>
              <reportNameSuffix>oldest</reportNameSuffix>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-sql_2.12</artifactId>
                  <version>${spark.oldest.version}</version>
                </dependency>
                <dependency>
                  <groupId>org.apache.hadoop</groupId>
                  <artifactId>hadoop-client-minicluster</artifactId>
                  <version>${spark.oldest.hadoop}</version>
                </dependency>
              </additionalClasspathDependencies>
              <systemPropertyVariables>
                <linewise.spark.version>${spark.oldest.version}</linewise.spark.version>
              </systemPropertyVariables>
              <environmentVariables>
                <SPARK_SCALA_VERSION>2.12</SPARK_SCALA_VERSION>
              </environmentVariables>
            </configuration>
          </execution>
          <execution>
            <id>newest-spark</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <skip>${spark.newest.skip}</skip>
              <reportNameSuffix>newest</reportNameSuffix>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-sql_2.13</artifactId>
                  <version>${spark.newest.version}</version>
                </dependency>
                <dependency>
                  <groupId>org.apache.hadoop</groupId>
                  <artifactId>hadoop-client-minicluster</artifactId>
                  <version>${spark.newest.hadoop}</version>
                </dependency>
              </additionalClasspathDependencies>
              <systemPropertyVariables>
                <linewise.spark.version>${spark.newest.version}</linewise.spark.version>
              </systemPropertyVariables>
              <environmentVariables>
                <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>jdk-too-new-for-spark-3</id>
      <activation>
        <jdk>[23,)</jdk>
      </activation>
      <properties>
        <spark.oldest.skip>true</spark.oldest.skip>
      </properties>
    </profile>
  </profiles>
</project>
