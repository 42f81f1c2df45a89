problem_format_version: 2023-07-draft
uuid: 9cb84f90-ea45-4b1e-a5ae-53328618563c
name: Back to the 8-Queens
source: UVa Online Judge, problem 11085
license: unknown
limits:
  time_limit: 2
