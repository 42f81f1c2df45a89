problem_format_version: 2023-07-draft
uuid: f19286a7-b074-4ff0-ade7-78a5f16db430
name: Dancing Queens
source: codegolf.com
license: unknown
limits:
  time_limit: 2
