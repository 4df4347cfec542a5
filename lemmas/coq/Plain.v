(* AMSGrad's regret bounds, stated by hand with nothing but Coq's real numbers.
   This is the one file to read: Glue.v proves the five bounds, and Witness.v the last statement. *)

From Coq Require Import Reals.
Open Scope R_scope.

(* f 1 + ... + f n *)
Fixpoint sum (n : nat) (f : nat -> R) : R := match n with O => 0 | S k => sum k f + f n end.

(* A run has rounds t = 1..T and coordinates i = 1..d. A point gives each coordinate a real number. *)
Class run := {
  T : nat; d : nat;
  F : (nat -> R) -> Prop;         (* the domain *)
  loss : nat -> (nat -> R) -> R;
  g : nat -> nat -> R;            (* subgradients *)
  x : nat -> nat -> R;            (* iterates *)
  u : nat -> R;                   (* the comparator *)
  b : nat -> R;                   (* first-moment weights *)
  alpha : R; beta1 : R; beta2 : R; D : R }.

Section Run.
  Context {r : run}.
  Definition round t := (1 <= t <= T)%nat.
  Definition coordinate i := (1 <= i <= d)%nat.

  Fixpoint m t i := match t with O => 0 | S s => b t * m s i + (1 - b t) * g t i end.
  Fixpoint v t i := match t with O => 0 | S s => beta2 * v s i + (1 - beta2) * g t i ^ 2 end.
  Fixpoint vhat t i := match t with O => 0 | S s => Rmax (vhat s i) (v t i) end.
  Definition q t i := sqrt (vhat t i).
  Definition rate t := alpha / sqrt (INR t).
  Definition step t i := if Req_EM_T (q t i) 0 then 0 else rate t * m t i / q t i.
  Definition distance t p := sum d (fun i => q t i * (p i - (x t i - step t i)) ^ 2).

  Record amsgrad : Prop := {
    sizes : (1 <= T)%nat /\ (1 <= d)%nat;
    parameters : 0 < alpha /\ beta1 < 1 /\ 0 <= beta2 < 1;
    weights : forall t, round t -> 0 <= b t <= beta1;
    feasible : F (x 1%nat) /\ F u;
    convex : forall p p' c, F p -> F p' -> 0 <= c <= 1 -> F (fun i => (1 - c) * p i + c * p' i);
    diameter : forall p p' i, F p -> F p' -> coordinate i -> Rabs (p i - p' i) <= D;
    subgradient : forall t p, round t -> F p -> loss t (x t) + sum d (fun i => g t i * (p i - x t i)) <= loss t p;
    minimiser : forall t, round t -> F (x (S t)) /\ forall p, F p -> distance t (x (S t)) <= distance t p }.

  Definition gamma := beta1 / sqrt beta2.
  Definition gamma_below_one := 0 < beta2 /\ gamma < 1.
  Definition bounded G := forall t i, round t -> coordinate i -> Rabs (g t i) <= G.
  Definition geometric lambda := 0 <= lambda < 1 /\ forall t, round t -> b t = beta1 * lambda ^ (t - 1).
  Definition reciprocal := forall t, round t -> b t = beta1 / INR t.
  Definition monotone := forall t, (1 <= t < T)%nat -> b (S t) <= b t.

  Definition regret := sum T (fun t => loss t (x t) - loss t u).
  Definition Q := sum d (fun i => q T i).
  Definition W := sum T (fun t => sum d (fun i => Rabs (g t i) / sqrt (INR t))).
  Definition C G := INR d * G *
    (D ^ 2 / (2 * alpha * (1 - beta1)) + 2 * alpha / ((1 - beta1) ^ 2 * (1 - gamma) * sqrt (1 - beta2))).
  Definition K G := INR d * G * D ^ 2 * beta1 / (alpha * (1 - beta1) ^ 2).
End Run.

Definition regret_bound := forall r : run, amsgrad -> gamma_below_one ->
  regret <= D ^ 2 * sqrt (INR T) * Q / (2 * alpha * (1 - beta1))
          + D ^ 2 * sum T (fun t => sum d (fun i => b t * q t i / rate t)) / (1 - beta1) ^ 2
          + alpha * W / ((1 - beta1) ^ 2 * (1 - gamma) * sqrt (1 - beta2)).

Definition rate_geometric := forall (r : run) G lambda, amsgrad -> gamma_below_one -> bounded G -> geometric lambda ->
  regret <= C G * sqrt (INR T) + K G / (1 - lambda) ^ 2.

Definition rate_reciprocal := forall (r : run) G, amsgrad -> gamma_below_one -> bounded G -> reciprocal ->
  regret <= (C G + 2 * K G) * sqrt (INR T).

Definition regret_monotone := forall r : run, amsgrad -> monotone ->
  regret <= D ^ 2 * sqrt (INR T) * Q / (2 * alpha * (1 - beta1))
          + (1 + beta1) * alpha * W / (2 * (1 - beta1) * sqrt (1 - beta2)).

Definition regret_sharp := forall (r : run) G, amsgrad -> bounded G -> monotone ->
  regret <= D ^ 2 * sqrt (INR T) * Q / (2 * alpha)
          + (1 + beta1) * alpha * W / (2 * (1 - beta1) * sqrt (1 - beta2))
          + beta1 * INR d * D * G / (1 - beta1).

(* The hypotheses of each bound can be met, at every size, with momentum and with no zero gradient. *)
Definition not_vacuous := forall rounds dimension, (1 <= rounds)%nat -> (1 <= dimension)%nat ->
  let genuine (r : run) := T = rounds /\ d = dimension /\ 0 < beta1 /\ (forall t i, g t i <> 0) /\
                           amsgrad /\ gamma_below_one /\ bounded 1 in
  (exists r, genuine r /\ geometric (1 / 2) /\ monotone) /\ (exists r, genuine r /\ reciprocal).
