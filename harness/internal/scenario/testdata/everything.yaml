description: Every key of the format, for café pages.
page: a.html?x=1
backends: [chrome]
allow_page_errors: true
clock: 2030-05-17T09:30:00Z
seed: 7
timeout: 5s
limits: {resource_size: 2MiB, elements: 10, frames: 2, frame_depth: 2, redirects: 3, script_time: 1s, script_memory: 1048576}
secrets:
  one: &one {username: 007, password: 1e3}
  two: {<<: *one, password: "${env:PASSWORD}"}
routes:
  - {path: /api/*, method: POST, host: a.test, status: 500, headers: {Retry-After: 1, Vary: [a, b]}, json: {n: 1}, delay: 2s, times: 1}
  - {path: /a, body: ""}
  - {path: /b, file: b.json}
  - {path: /c, abort: true}
state: auth.json
init_script: window.flag = 1
viewport: 390x844
http_auth: one
golden: true
mask: ['/orders/\d+']
assistive:
  - data: {total: 12.50, paid: true, code: 007, note: null}
  - error: truncated
steps:
  - launch: {binary: /bin/chrome}
  - observe: {goal: pay}
    expect: {targets: [{label: Pay}]}
  - status
  - navigate: b.html
  - act: {target: {kind: button, nth: 1}, action: click, accept_dialogs: true, prompt_text: hi}
  - act: {target: 12, action: fill, value: 0x1F}
  - match: {target: Email, from: {email: a@mail.test}, host: a.test, protectedTargetRefs: t1, as: plan, roundtrip: true}
  - match:
      form: login
      from:
        - {candidateRef: a, label: A, fieldKey: email, value: x, type: email, semanticTags: [email]}
        - fieldKeys: [username]
          itemRef: i
          confidence: high
          secret: one
          artifact: {username: a}
          applicability: {target: host, value: a.test}
          resolve: {kind: k, key: k, params: {n: 1}}
  - resolve: {plans: [plan], with: {a: b, c: {secret: two}}}
  - fill: {form: {purpose: login}, plan: plan, with: {}, policies: {username: llm_assisted}}
  - protected_fill: {form: login, secret: one, fields: [{fieldKey: username, target: {ref: t1}, valueHint: direct}]}
  - cancel_exposure:
  - extract: {schema: {total: number}, scope: Cart}
  - screenshot: {}
  - eval: document.title = 1
  - wait: 2s
  - fault: input_error
  - check:
      values: {"#a": true, "#b": [x, y]}
      text: Done
      request: {method: POST, host: a.test, path: /a, count: 0, form: {a: b, c: null, d: [e, f], g: ""}}
  - save_state: auth.json
    golden: false
  - close:
