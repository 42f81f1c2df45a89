problem_format_version: 2023-07-draft
uuid: a6a49041-a5bd-47f2-88cd-696bf31f119c
name: Pawn Brotherhood
source: CheckiO
license: unknown
limits:
  time_limit: 2
