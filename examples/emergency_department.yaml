# An emergency department: triage, weekly rosters, shared doctors, beds held throughout, and patients who leave unseen.
#
#   door -> lobby -> triage -> waiting_room -> bed -> for_doctor -> examine ----------------------> discharged
#                                   |timeout                           |                            ^      ^
#                                   +-> left_unseen                    +-> lab -> for_review -> review -> boarding
#
# Acuity 1 is the most urgent. Try:  sluice run emergency_department.yaml --set beds=16 --only 'stay_p90*'
sluice: 1
name: Emergency department
time_unit: min

parameters:
  beds: 20
  extra_doctors: 0
  examination: [40, 22, 14]       # mean minutes, by acuity
  tested: [0.9, 0.6, 0.25]        # the share who need the lab
  admitted: [0.7, 0.3, 0.05]      # the share of those who then go to a ward

profiles:
  patients_per_hour: {steps: [[0, 3], [8 h, 8], [20 h, 5]], repeat: 24 h}
  doctor_roster:
    weekly:
      08:00-22:00: 4
      sat-sun 08:00-22:00: 3
    otherwise: 2
  nurse_roster:
    weekly: {"08:00-22:00": 2}
    otherwise: 1

run:
  warmup: 7 d
  until: 35 d
  replications: 20

elements:
  doctors: {type: resource, capacity: doctor_roster + extra_doctors}
  cubicles: {type: resource, capacity: beds}

  door:
    type: source
    rate: patients_per_hour / 60
    on_create: item.acuity = choice([1, 2, 3], [10, 40, 50])
  lobby: {type: queue}
  triage:
    type: server
    capacity: nurse_roster
    time: triangular(2, 4, 9)
  waiting_room:
    type: queue
    priority: -item.acuity
    patience: inf if item.acuity == 1 else exponential(4 h)
  bed:
    type: server
    capacity: inf
    time: 3
    needs: {cubicles: {keep: true}}   # until the patient leaves the department
  for_doctor: {type: queue, priority: -item.acuity}
  examine:
    type: server
    capacity: inf
    time: erlang(2, examination[item.acuity - 1])
    needs: {doctors: 1}
    priority: -item.acuity
    on_enter: item.tested = bernoulli(tested[item.acuity - 1])
  lab: {type: delay, time: "lognormal(50, 20)"}
  for_review: {type: queue, priority: -item.acuity}
  review:
    type: server
    capacity: inf
    time: uniform(4, 12)
    needs: {doctors: 1}
    priority: 0.5 - item.acuity       # ahead of a new patient of the same acuity, since it frees a bed
    on_enter: item.admitted = bernoulli(admitted[item.acuity - 1])
  boarding: {type: delay, time: exponential(2 h)}
  discharged: {type: sink, split_by: item.acuity}
  left_unseen: {type: sink}

connect:
  - door -> lobby -> triage -> waiting_room -> bed -> for_doctor -> examine
  - waiting_room.timeout -> left_unseen
  - {from: examine, to: lab, when: item.tested}
  - examine -> discharged
  - lab -> for_review -> review
  - {from: review, to: boarding, when: item.admitted}
  - review -> discharged
  - boarding -> discharged

outputs:
  stay_p90_acuity_1: discharged.flow_time[1].p90
  stay_p90_acuity_2: discharged.flow_time[2].p90
  stay_p90_acuity_3: discharged.flow_time[3].p90
  share_unseen: left_unseen.entered / door.created
